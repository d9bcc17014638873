<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gpsslab/GpssLab">
    <file>lab-choice-button.ui</file>
    <file>lab-design-dialog.ui</file>
    <file>lab-design-line.ui</file>
    <file>lab-design-row.ui</file>
    <file>lab-plan-editor.ui</file>
    <file>lab-plan-row.ui</file>
    <file>lab-study-page.ui</file>
    <file>lab-study-results.ui</file>
    <file>lab-study-shelf.ui</file>
  </gresource>
</gresources>
