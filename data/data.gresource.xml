<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gpsslab/GpssLab">
    <file>examples/lessons/01-two-chains.gps</file>
    <file>examples/lessons/02-restart-after-release.gps</file>
    <file>examples/lessons/03-priorities.gps</file>
    <file>examples/lessons/04-tie-arrival-first.gps</file>
    <file>examples/lessons/05-tie-completion-first.gps</file>
    <file>examples/lessons/06-handover.gps</file>
    <file>examples/models/01-barber-shop.gps</file>
    <file>examples/models/02-one-server.gps</file>
    <file>examples/models/03-bank.gps</file>
    <file>examples/models/04-car-wash.gps</file>
    <file>examples/models/05-priority.gps</file>
    <file>examples/models/06-inspection.gps</file>
    <file>examples/models/07-shortest-line.gps</file>
    <file>examples/models/08-breakdowns.gps</file>
    <file>examples/models/09-repair-crew.gps</file>
    <file>examples/models/10-assembly.gps</file>
    <file>examples/models/11-traffic-light.gps</file>
    <file>examples/models/12-inventory.gps</file>
    <file>examples/models/13-shortest-first.gps</file>
    <file>examples/models/14-drive-through.gps</file>
    <file>examples/models/15-job-shop.gps</file>
    <file alias="icons/scalable/apps/org.gpsslab.GpssLab.svg">icons/org.gpsslab.GpssLab.svg</file>
  </gresource>
</gresources>
