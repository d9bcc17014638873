test_environment = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
})
with_display = find_program('with-display')

subdir('support')
subdir('engine')
subdir('files')
subdir('editor')
subdir('run')
subdir('results')
subdir('advice')
subdir('study')
subdir('window')
