package io.github.witnesskit;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The formats that came with this library's class loader. Looking for them reads each jar. */
final class InstalledFormats {
  static final List<WitnessFormat> ALL = load();

  private InstalledFormats() {}

  /** The formats for a caller who names none. Each witness needs the one that scores, YAML. */
  static List<WitnessFormat> byDefault() {
    List<WitnessFormat> formats = new ArrayList<>();
    for (WitnessFormat format : ALL) {
      formats.add(format.name().equals("yaml") ? format : format.optional());
    }
    return formats;
  }

  private static List<WitnessFormat> load() {
    List<WitnessFormat> formats = new ArrayList<>();
    for (WitnessFormat format :
        ServiceLoader.load(WitnessFormat.class, WitnessFormat.class.getClassLoader())) {
      formats.add(format);
    }
    return List.copyOf(formats);
  }
}
