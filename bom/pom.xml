<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this BOM must not manage the versions of other projects' artifacts. -->
  <groupId>io.github.witnesskit</groupId>
  <artifactId>witnesskit-bom</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>

  <name>witnesskit-bom</name>
  <description>The versions of witnesskit's library modules.</description>
  <url>https://github.com/witnesskit/witnesskit</url>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>The witnesskit developers</name>
      <url>https://github.com/witnesskit</url>
    </developer>
  </developers>
  <scm>
    <connection>scm:git:https://github.com/witnesskit/witnesskit.git</connection>
    <developerConnection>scm:git:https://github.com/witnesskit/witnesskit.git</developerConnection>
    <url>https://github.com/witnesskit/witnesskit</url>
  </scm>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-source-index</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-yaml</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-graphml</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-smackd</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-boogie</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-bytecode</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-replay</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.witnesskit</groupId>
        <artifactId>witnesskit-viewer</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-site-plugin</artifactId>
          <version>3.22.0</version>
        </plugin>
        <!-- There is no code here, but `mvn spotless:apply` visits every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- As in ../pom.xml, from which this inherits nothing. -->
    <profile>
      <id>release</id>
      <distributionManagement>
        <repository>
          <id>release-directory</id>
          <url>file:${maven.multiModuleProjectDirectory}/target/release</url>
        </repository>
      </distributionManagement>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <goals>
                  <goal>sign</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.sonatype.central</groupId>
            <artifactId>central-publishing-maven-plugin</artifactId>
            <version>0.12.0</version>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
