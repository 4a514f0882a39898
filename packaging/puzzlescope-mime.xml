<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-marble-globe">
    <comment>Globe puzzle</comment>
    <sub-class-of type="text/plain"/>
    <icon name="puzzlescope"/>
    <glob pattern="*.mb"/>
    <magic>
      <match type="string" offset="0:64" value="&lt;Marble&gt;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-puzzlescope">
    <comment>Puzzlescope puzzle</comment>
    <sub-class-of type="text/plain"/>
    <icon name="puzzlescope"/>
    <!-- Other programs keep RON too, and any that claims the extension comes first. -->
    <glob pattern="*.ron" weight="40"/>
  </mime-type>
</mime-info>
