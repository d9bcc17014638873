widget_sources += files(
  'lab-chain-table.c',
  'lab-chains-view.c',
  'lab-frame-export.c',
  'lab-inspector.c',
  'lab-journal.c',
  'lab-moments.c',
  'lab-practice.c',
  'lab-run-banner.c',
  'lab-run-controls.c',
  'lab-run-status.c',
  'lab-run-view.c',
  'lab-runner-actions.c',
  'lab-runner-attention.c',
  'lab-runner.c',
  'lab-watch-pane.c',
)
widget_sources += gnome.compile_resources('run-resources', 'run.gresource.xml', c_name: 'lab_run')
