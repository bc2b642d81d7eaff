<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/bin/keyhit</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/bin/keyhit.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${project.build.directory}/classes.txt</source>
      <outputDirectory>libexec</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src</directory>
      <outputDirectory/>
      <includes>
        <include>libexec/**</include>
        <include>licenses/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${generated}</directory>
      <outputDirectory/>
      <!-- A jar without a licence leaves an empty folder. -->
      <includes>
        <include>share/**</include>
        <include>licenses/THIRD-PARTY.txt</include>
        <include>licenses/**/*LICENSE*</include>
        <include>licenses/**/*NOTICE*</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <!-- What someone's own run of an example has made. -->
      <excludes>
        <exclude>examples/**/*.db*</exclude>
        <exclude>examples/**/rejects.csv</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <!-- Laid out as the manifest of keyhit-cli.jar expects. -->
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>io.keyhit:keyhit-cli</include>
      </includes>
      <outputFileNameMapping>keyhit-cli.jar</outputFileNameMapping>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>io.keyhit:keyhit-cli</exclude>
      </excludes>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
