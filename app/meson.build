cli_sources = []
subdir('cli')

lab_program = executable(
  'gpss-lab',
  'main.c',
  'installation.c',
  data_resources,
  dependencies: widgets,
  install: true,
  win_subsystem: 'windows',
)
programs += lab_program
gpss_program = executable('gpss', cli_sources, 'installation.c', dependencies: figures, install: true)
programs += gpss_program
