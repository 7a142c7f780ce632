<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="spawn" color="#4fc3f7">
 </objecttype>
 <objecttype name="target" color="#ff6b5e">
 </objecttype>
 <objecttype name="hostile" color="#ff6b5e">
  <property name="size" type="int" default="3"/>
  <property name="blades" type="int" default="0"/>
  <property name="units" type="string" default=""/>
  <property name="carries" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="route" type="string" default=""/>
  <property name="alarm" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="requires" type="string" default=""/>
 </objecttype>
 <objecttype name="chest" color="#d9ae66">
  <property name="loot" type="string" default=""/>
  <property name="text" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="solid" type="bool" default="true"/>
  <property name="radius" type="float" default="0.3"/>
  <property name="cover" type="bool" default="false"/>
  <property name="hidden" type="bool" default="false"/>
  <property name="hp" type="float" default="0.0"/>
  <property name="team" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="sight" type="float" default="0.0"/>
  <property name="field_of_view" type="float" default="0.0"/>
  <property name="weapon" type="string" default=""/>
  <property name="alarm" type="string" default=""/>
  <property name="use_time" type="float" default="0.0"/>
  <property name="light" type="float" default="0.0"/>
  <property name="on" type="bool" default="true"/>
  <property name="switches" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="sign" color="#d9ae66">
  <property name="text" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="style" type="string" default=""/>
  <property name="solid" type="bool" default="true"/>
  <property name="radius" type="float" default="0.3"/>
  <property name="cover" type="bool" default="false"/>
  <property name="hidden" type="bool" default="false"/>
  <property name="hp" type="float" default="0.0"/>
  <property name="team" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="sight" type="float" default="0.0"/>
  <property name="field_of_view" type="float" default="0.0"/>
  <property name="weapon" type="string" default=""/>
  <property name="alarm" type="string" default=""/>
  <property name="use_time" type="float" default="0.0"/>
  <property name="light" type="float" default="0.0"/>
  <property name="on" type="bool" default="true"/>
  <property name="switches" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="npc" color="#d9ae66">
  <property name="dialogue" type="string" default=""/>
  <property name="text" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="leaves" type="bool" default="false"/>
  <property name="solid" type="bool" default="true"/>
  <property name="radius" type="float" default="0.3"/>
  <property name="cover" type="bool" default="false"/>
  <property name="hidden" type="bool" default="false"/>
  <property name="hp" type="float" default="0.0"/>
  <property name="team" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="sight" type="float" default="0.0"/>
  <property name="field_of_view" type="float" default="0.0"/>
  <property name="weapon" type="string" default=""/>
  <property name="alarm" type="string" default=""/>
  <property name="use_time" type="float" default="0.0"/>
  <property name="light" type="float" default="0.0"/>
  <property name="on" type="bool" default="true"/>
  <property name="switches" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="portal" color="#b388ff">
  <property name="map" type="string" default=""/>
  <property name="arrival" type="string" default=""/>
  <property name="style" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="trigger" color="#b388ff">
  <property name="sets" type="string" default=""/>
  <property name="once" type="bool" default="false"/>
  <property name="text" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="prop" color="#d9ae66">
  <property name="solid" type="bool" default="true"/>
  <property name="radius" type="float" default="0.3"/>
  <property name="cover" type="bool" default="false"/>
  <property name="hidden" type="bool" default="false"/>
  <property name="hp" type="float" default="0.0"/>
  <property name="team" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="sight" type="float" default="0.0"/>
  <property name="field_of_view" type="float" default="0.0"/>
  <property name="weapon" type="string" default=""/>
  <property name="alarm" type="string" default=""/>
  <property name="use_time" type="float" default="0.0"/>
  <property name="light" type="float" default="0.0"/>
  <property name="on" type="bool" default="true"/>
  <property name="switches" type="string" default=""/>
  <property name="style" type="string" default=""/>
  <property name="usable" type="bool" default="false"/>
  <property name="text" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="room" color="#93a0b3">
  <property name="zone" type="string" default=""/>
  <property name="role" type="string" default=""/>
  <property name="style" type="string" default=""/>
 </objecttype>
 <objecttype name="route" color="#93a0b3">
 </objecttype>
 <objecttype name="door" color="#d9ae66">
  <property name="needs" type="string" default=""/>
  <property name="open" type="bool" default="false"/>
  <property name="blowable" type="bool" default="true"/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="objective" color="#4fc3f7">
  <property name="text" type="string" default=""/>
  <property name="done" type="string" default=""/>
 </objecttype>
 <objecttype name="marker" color="#4fc3f7">
 </objecttype>
 <objecttype name="pickup" color="#d9ae66">
  <property name="loot" type="string" default=""/>
  <property name="text" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="solid" type="bool" default="false"/>
  <property name="radius" type="float" default="0.0"/>
  <property name="cover" type="bool" default="false"/>
  <property name="hidden" type="bool" default="false"/>
  <property name="hp" type="float" default="0.0"/>
  <property name="team" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="sight" type="float" default="0.0"/>
  <property name="field_of_view" type="float" default="0.0"/>
  <property name="weapon" type="string" default=""/>
  <property name="alarm" type="string" default=""/>
  <property name="use_time" type="float" default="0.0"/>
  <property name="light" type="float" default="0.0"/>
  <property name="on" type="bool" default="true"/>
  <property name="switches" type="string" default=""/>
  <property name="requires" type="string" default=""/>
  <property name="locked" type="string" default=""/>
 </objecttype>
 <objecttype name="neutral" color="#4fc3f7">
  <property name="size" type="int" default="3"/>
  <property name="units" type="string" default=""/>
  <property name="facing" type="string" default=""/>
  <property name="route" type="string" default=""/>
  <property name="sets" type="string" default=""/>
  <property name="requires" type="string" default=""/>
 </objecttype>
 <objecttype name="breakable" color="#93a0b3">
  <property name="becomes" type="string" default=""/>
  <property name="by" type="string" default=""/>
  <property name="spare" type="bool" default="false"/>
 </objecttype>
 <objecttype name="dark" color="#93a0b3">
 </objecttype>
 <objecttype name="scenery" color="#93a0b3">
  <property name="style" type="string" default=""/>
 </objecttype>
</objecttypes>
