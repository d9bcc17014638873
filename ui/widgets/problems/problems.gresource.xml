<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gpsslab/GpssLab">
    <file>lab-problem-row.ui</file>
    <file>lab-problems-pane.ui</file>
  </gresource>
</gresources>
