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

  <artifactId>witnesskit-boogie</artifactId>
  <name>witnesskit-boogie</name>
  <description>SMACK's __SMACK_code format language for inline Boogie.</description>

  <properties>
    <module.name>io.github.witnesskit.boogie</module.name>
    <!-- Expanding is joining strings, so here the way that is fastest when warm pays. -->
    <string.concat>indyWithConstants</string.concat>
  </properties>

  <dependencies>
    <!-- For the compiler only, so that users of this artifact get no dependency. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.witnesskit</groupId>
      <artifactId>witnesskit-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
