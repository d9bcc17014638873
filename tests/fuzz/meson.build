test(
  'fuzz-replay',
  executable('replay', 'replay.c', 'targets.c', dependencies: engine),
  env: test_environment,
  suite: 'engine',
)

# The script `run` sets up a build in which these work.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  foreach target : ['files', 'parser', 'runs']
    executable(
      'fuzz-' + target,
      'libfuzzer.c',
      'targets.c',
      c_args: '-DFUZZ_TARGET=fuzz_' + target,
      link_args: '-fsanitize=fuzzer',
      dependencies: engine,
    )
  endforeach
endif
