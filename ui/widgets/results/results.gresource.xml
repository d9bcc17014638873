<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gpsslab/GpssLab">
    <file>lab-chart-view.ui</file>
    <file>lab-grid-view.ui</file>
  </gresource>
</gresources>
