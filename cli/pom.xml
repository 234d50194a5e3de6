<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.witnesskit</groupId>
    <artifactId>witnesskit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>witnesskit-cli</artifactId>
  <name>witnesskit-cli</name>
  <description>The witnesskit command.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-graphml</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-smackd</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-boogie</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-replay</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
