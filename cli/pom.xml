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

  <properties>
    <!-- A command has no API to document. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <executable.jar>witnesskit.jar</executable.jar>
    <executable.main>io.github.witnesskit.cli.Main</executable.main>
  </properties>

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

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <commandlineArgs>-jar target/witnesskit.jar completion</commandlineArgs>
              <outputFile>${project.build.directory}/completion.bash</outputFile>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
              <finalName>witnesskit-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
