<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gpsslab/GpssLab">
    <file>examples/models/01-barber-shop.gps</file>
    <file alias="icons/scalable/apps/org.gpsslab.GpssLab.svg">icons/org.gpsslab.GpssLab.svg</file>
  </gresource>
</gresources>
