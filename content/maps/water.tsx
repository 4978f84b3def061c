<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="water" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="../sprites/water.png" width="64" height="64"/>
 <tile id="0">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="0" duration="167"/>
   <frame tileid="4" duration="167"/>
   <frame tileid="8" duration="167"/>
   <frame tileid="12" duration="167"/>
  </animation>
 </tile>
 <tile id="1">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
