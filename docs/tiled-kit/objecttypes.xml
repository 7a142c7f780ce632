<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="spawn" color="#4fc3f7"/>
 <objecttype name="target" color="#e8564a"/>
 <objecttype name="hostile" color="#ff6b5e">
  <property name="route" type="string"/>
  <property name="sets" type="string"/>
 </objecttype>
 <objecttype name="chest" color="#d9ae66">
  <property name="loot" type="string"/>
 </objecttype>
 <objecttype name="sign" color="#d9ae66">
  <property name="style" type="string"/>
  <property name="text" type="string"/>
 </objecttype>
 <objecttype name="npc" color="#d9ae66">
  <property name="dialogue" type="string"/>
 </objecttype>
 <objecttype name="portal" color="#b388ff">
  <property name="arrival" type="string"/>
  <property name="map" type="string"/>
  <property name="requires" type="string"/>
 </objecttype>
 <objecttype name="trigger" color="#7bd88f">
  <property name="once" type="bool" default="false"/>
  <property name="sets" type="string"/>
 </objecttype>
 <objecttype name="prop" color="#b08d57">
  <property name="radius" type="float" default="0.3"/>
 </objecttype>
 <objecttype name="room" color="#93a0b3">
  <property name="style" type="string"/>
  <property name="zone" type="string" default="common"/>
 </objecttype>
 <objecttype name="route" color="#ffd866"/>
</objecttypes>
