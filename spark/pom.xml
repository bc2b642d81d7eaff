<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.keyhit</groupId>
    <artifactId>keyhit-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>keyhit-spark</artifactId>
  <name>Keyhit on Spark</name>

  <properties>
    <tests.left.out>io/keyhit/cli/**</tests.left.out>
    <spark.tests>**/SparkPageTest.java</spark.tests>
    <!-- What spark-submit would add. Tests bind to loopback, and compile little since they are short. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g
      --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
      --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
      --add-opens=java.base/jdk.internal.ref=ALL-UNNAMED
      --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.keyhit</groupId>
      <artifactId>keyhit-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.keyhit</groupId>
      <artifactId>keyhit-formats</artifactId>
      <exclusions>
        <!-- Spark reads and writes Parquet itself, with its own version. -->
        <exclusion>
          <groupId>org.apache.parquet</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <testExcludes>
            <testExclude>${tests.left.out}</testExclude>
          </testExcludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includes>
            <include>${spark.tests}</include>
          </includes>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/keyhit-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>org.checkerframework:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                  <!-- Spark's own serve, since native code cannot be renamed. -->
                  <exclude>org.xerial.snappy:*</exclude>
                  <exclude>com.github.luben:*</exclude>
                  <exclude>javax.annotation:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/services/javax.xml.*</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                  </excludes>
                </filter>
              </filters>
              <!-- Spark has its own versions of these, which come first on its class path. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>io.keyhit.shaded.fasterxml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>tools.jackson</pattern>
                  <shadedPattern>io.keyhit.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.ibm.icu</pattern>
                  <shadedPattern>io.keyhit.shaded.icu</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.re2j</pattern>
                  <shadedPattern>io.keyhit.shaded.re2j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>io.keyhit.shaded.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.snakeyaml</pattern>
                  <shadedPattern>io.keyhit.shaded.snakeyaml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>io.keyhit.shaded.picocli</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.keyhit.spark.Main</mainClass>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- All tests, of which those named *IT start the finished jar in processes of their own. -->
      <id>spark</id>
      <properties>
        <tests.left.out>none</tests.left.out>
        <spark.tests>**/*Test.java</spark.tests>
      </properties>
      <dependencies>
        <dependency>
          <groupId>io.keyhit</groupId>
          <artifactId>keyhit-cli</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>org.slf4j</groupId>
              <artifactId>slf4j-nop</artifactId>
            </exclusion>
            <exclusion>
              <groupId>org.apache.parquet</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>io.keyhit</groupId>
          <artifactId>keyhit-cli</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.7.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
