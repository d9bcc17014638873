widget_sources += files(
  'lab-choice-button.c',
  'lab-plan-editor.c',
  'lab-plan-row.c',
  'lab-study-job.c',
  'lab-study-page.c',
  'lab-study-results.c',
)
widget_sources += gnome.compile_resources('study-resources', 'study.gresource.xml', c_name: 'lab_study')
