- entry_type: "violation_sequence"
  metadata:
    format_version: "2.0"
    uuid: "6e63dc0a-6020-42b3-99ed-76af4ff12489"
    creation_time: "2027-01-02T11:47:02Z"
    producer:
      name: "SMACK"
      version: "unknown"
    task:
      input_files:
      - "a.c"
      input_file_hashes:
        "a.c": "55140dbbd5c1bced9660bc2c08954c24a908f50939f7e2a68f6725486e3234ff"
      specification: "CHECK( init(main()), LTL(G ! call(reach_error())) )"
      data_model: "LP64"
      language: "C"
  content:
  - segment:
    - waypoint:
        type: "function_return"
        action: "follow"
        constraint:
          value: "\\result == -7"
          format: "acsl_expression"
        location:
          file_name: "a.c"
          line: 4
          column: 33
          function: "main"
  - segment:
    - waypoint:
        type: "target"
        action: "follow"
        location:
          file_name: "a.c"
          line: 5
          column: 16
          function: "main"
