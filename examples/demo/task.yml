format_version: "2.0"
input_files: src
properties:
  - property_file: valid-assert.prp
    expected_verdict: false
options:
  language: Java
