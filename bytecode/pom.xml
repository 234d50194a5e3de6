<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.witnesskit</groupId>
    <artifactId>witnesskit-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>witnesskit-bytecode</artifactId>
  <name>witnesskit-bytecode</name>
  <description>Finds call sites from bytecode offsets and live stack frames.</description>

  <properties>
    <module.name>io.github.witnesskit.bytecode</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jacoco</groupId>
      <artifactId>org.jacoco.agent</artifactId>
      <version>0.8.16</version>
      <classifier>runtime</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
