widget_sources += files(
  'lab-problem-row.c',
  'lab-problems-pane.c',
)
widget_sources += gnome.compile_resources('problems-resources', 'problems.gresource.xml', c_name: 'lab_problems')
