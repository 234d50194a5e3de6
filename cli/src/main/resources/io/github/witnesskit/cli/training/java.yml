input_files: Main.java
properties:
  - property_file: java.prp
options:
  language: Java
