widget_sources += files(
  'lab-choice-button.c',
  'lab-design-dialog.c',
  'lab-design-row.c',
  'lab-plan-editor.c',
  'lab-plan-row.c',
  'lab-study-job.c',
  'lab-study-page.c',
  'lab-study-results.c',
  'lab-study-shelf.c',
)
widget_sources += gnome.compile_resources('study-resources', 'study.gresource.xml', c_name: 'lab_study')
