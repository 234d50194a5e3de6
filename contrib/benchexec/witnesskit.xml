<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 2.3//EN" "https://www.sosy-lab.org/benchexec/benchmark-2.3.dtd">
<!--
  Validates a verifier's witnesses. Copy this file into a directory that also has sv-benchmarks/ and, as results/, the
  verifier's result files with a run set for each property. Start BenchExec there. See docs/reference/harness.md.
-->
<benchmark tool="contrib.benchexec.witnesskit" timelimit="90 s" memlimit="7 GB" cpuCores="2">
  <requiredfiles>results/${rundefinition_name}/${taskdef_name}/witness.yml</requiredfiles>
  <option name="--witness">results/${rundefinition_name}/${taskdef_name}/witness.yml</option>
  <option name="--search">20</option>

  <rundefinition name="unreach-call">
    <tasks>
      <include>sv-benchmarks/c/*/*.yml</include>
      <propertyfile>sv-benchmarks/c/properties/unreach-call.prp</propertyfile>
    </tasks>
  </rundefinition>
  <rundefinition name="no-overflow">
    <tasks>
      <include>sv-benchmarks/c/*/*.yml</include>
      <propertyfile>sv-benchmarks/c/properties/no-overflow.prp</propertyfile>
    </tasks>
  </rundefinition>
  <rundefinition name="valid-memsafety">
    <tasks>
      <include>sv-benchmarks/c/*/*.yml</include>
      <propertyfile>sv-benchmarks/c/properties/valid-memsafety.prp</propertyfile>
    </tasks>
  </rundefinition>
  <rundefinition name="valid-assert">
    <tasks>
      <include>sv-benchmarks/java/*/*.yml</include>
      <propertyfile>sv-benchmarks/java/properties/valid-assert.prp</propertyfile>
    </tasks>
  </rundefinition>

  <columns>
    <column title="verdict">verdict</column>
    <column title="reason">reason</column>
  </columns>
</benchmark>
