<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sortie" tilewidth="32" tileheight="32" tilecount="16" columns="8">
 <properties>
  <property name="art" type="bool" value="false"/>
 </properties>
 <image source="tiles.png" width="256" height="64"/>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="low" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="stairs" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="door"/>
 <tile id="7" type="spawn"/>
 <tile id="8" type="target"/>
 <tile id="9" type="hostile"/>
 <tile id="10" type="chest"/>
 <tile id="11" type="sign"/>
 <tile id="12" type="npc"/>
 <tile id="13" type="portal"/>
 <tile id="14" type="trigger"/>
 <tile id="15" type="prop"/>
</tileset>
