widget_sources += files(
  'lab-chart-view.c',
  'lab-export.c',
  'lab-grid-view.c',
)
widget_sources += gnome.compile_resources('results-resources', 'results.gresource.xml', c_name: 'lab_results')
