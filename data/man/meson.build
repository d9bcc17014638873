install_man('gpss-lab.1')

if meson.can_run_host_binaries()
  programs += custom_target(
    output: 'gpss.1',
    command: [find_program('generate.py'), gpss_program, files('gpss.1.in')],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
