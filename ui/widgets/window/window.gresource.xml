<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gpsslab/GpssLab">
    <file>lab-example-card.ui</file>
    <file>lab-model-page.ui</file>
    <file>lab-notice.ui</file>
    <file>lab-report-reader.ui</file>
    <file>lab-start-page.ui</file>
    <file>lab-window.ui</file>
    <file>lab-workspace.ui</file>
    <file>no-shadows.css</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/gpsslab/GpssLab/icons/scalable/actions">
    <file alias="lab-experiment-symbolic.svg">icons/lab-experiment-symbolic.svg</file>
    <file alias="lab-model-symbolic.svg">icons/lab-model-symbolic.svg</file>
    <file alias="lab-results-symbolic.svg">icons/lab-results-symbolic.svg</file>
  </gresource>
</gresources>
