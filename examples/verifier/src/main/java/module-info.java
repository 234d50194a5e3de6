/** The formats need no {@code requires}: the module system finds them as services. */
module example {
  requires io.github.witnesskit;
}
