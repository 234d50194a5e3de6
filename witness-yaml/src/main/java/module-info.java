import org.jspecify.annotations.NullMarked;

/** YAML witnesses, and SV-COMP task definitions. */
@NullMarked
module io.github.witnesskit.yaml {
  requires transitive io.github.witnesskit;
  requires io.github.witnesskit.source;
  requires org.snakeyaml.engine;

  exports io.github.witnesskit.yaml;

  provides io.github.witnesskit.WitnessFormat with
      io.github.witnesskit.yaml.YamlFormat;
}
