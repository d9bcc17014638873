foreach name : ['layers', 'translations']
  test(name, python, args: files('test_' + name + '.py'), env: test_environment, suite: 'project', timeout: 120)
endforeach
