- entry_type: "violation_sequence"
  metadata:
    format_version: "2.4"
    uuid: "831ced3d-8354-4c79-a6a5-aacc61ca7ab3"
    creation_time: "2027-01-02T11:47:01Z"
    producer:
      name: "MyVerifier"
      version: "1.0"
    task:
      input_files:
      - "demo/src/Main.java"
      - "demo/src/org/sosy_lab/sv_benchmarks/Verifier.java"
      input_file_hashes:
        "demo/src/Main.java": "8ea9460dceb5b4ea8447897ae6365f627fefb512a21451eae9bf1dc3789143ce"
        "demo/src/org/sosy_lab/sv_benchmarks/Verifier.java": "3c1132806b251b7f6224483d5d2914c90202e72f70f8e67bf45761aea24e74f6"
      specification: "CHECK( init(Main.main()), LTL(G assert) )"
      language: "Java"
  content:
  - segment:
    - waypoint:
        type: "function_return"
        action: "follow"
        constraint:
          value: "\\result == 2"
          format: "ext_java_expression"
        location:
          file_name: "demo/src/Main.java"
          line: 6
          column: 36
  - segment:
    - waypoint:
        type: "function_return"
        action: "follow"
        constraint:
          value: "\\result == 199"
          format: "ext_java_expression"
        location:
          file_name: "demo/src/Main.java"
          line: 10
          column: 42
  - segment:
    - waypoint:
        type: "function_return"
        action: "follow"
        constraint:
          value: "\\result == 250"
          format: "ext_java_expression"
        location:
          file_name: "demo/src/Main.java"
          line: 10
          column: 42
  - segment:
    - waypoint:
        type: "function_return"
        action: "follow"
        constraint:
          value: "\\result.equals(\"WELCOME\")"
          format: "ext_java_expression"
        location:
          file_name: "demo/src/Main.java"
          line: 14
          column: 43
  - segment:
    - waypoint:
        type: "target"
        action: "follow"
        location:
          file_name: "demo/src/Main.java"
          line: 18
          column: 5
