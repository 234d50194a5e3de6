package io.github.witnesskit;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The formats that came with this library's class loader. Looking for them reads each jar. */
final class InstalledFormats {
  private static volatile @Nullable List<WitnessFormat> found;

  private InstalledFormats() {}

  static List<WitnessFormat> all() {
    List<WitnessFormat> formats = found;
    if (formats == null) {
      formats = load();
      found = formats;
    }
    return formats;
  }

  /** The formats for a caller who names none. Each witness needs the one that scores, YAML. */
  static List<WitnessFormat> byDefault() {
    List<WitnessFormat> formats = new ArrayList<>();
    for (WitnessFormat format : all()) {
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
