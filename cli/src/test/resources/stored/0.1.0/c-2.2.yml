- entry_type: "violation_sequence"
  metadata:
    format_version: "2.2"
    uuid: "50933ca5-8dd2-40de-9221-8d5da2290d79"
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
          format: "ext_c_expression"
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
