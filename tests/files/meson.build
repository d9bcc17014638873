foreach name : ['folder', 'source']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: engine),
    env: test_environment,
    suite: 'engine',
  )
endforeach
