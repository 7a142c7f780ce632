<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="8" tilecount="8" columns="8">
 <image source="../../../docs/tiled-kit/tiles.png" width="128" height="8"/>
 <tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup id="2"><object id="1" x="2" y="2" width="3" height="3"/></objectgroup></tile>
 <tile id="3"><properties><property name="low" type="bool" value="true"/></properties></tile>
 <tile id="4">
  <properties>
   <property name="height" type="float" value="0.4"/>
   <property name="stairs" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="Chest">
  <properties>
   <property name="from" value="tile"/>
   <property name="loot" value="tile"/>
   <property name="owner" value="tile"/>
  </properties>
 </tile>
</tileset>
