<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rebozo" tilewidth="120" tileheight="120" tilecount="36" columns="6">
 <image source="rebozo.png" width="720" height="720"/>
</tileset>
