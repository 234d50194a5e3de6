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

  <artifactId>witnesskit-core</artifactId>
  <name>witnesskit-core</name>
  <description>The witness model, the fluent API, locating in Java and C sources, event files and lint.</description>

  <properties>
    <module.name>io.github.witnesskit</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-source-index</artifactId>
    </dependency>
    <dependency>
      <groupId>jakarta.json</groupId>
      <artifactId>jakarta.json-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.parsson</groupId>
      <artifactId>parsson</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
