package io.github.witnesskit.io;

import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParserFactory;
import java.util.Map;
import org.eclipse.parsson.api.JsonConfig;

/** Sets up JSON parsing. */
public final class JsonParsers {
  private JsonParsers() {}

  /** Parsers without Parsson's limit of 15 million characters, which a long trace exceeds. */
  public static JsonParserFactory factory() {
    return JsonProvider.provider()
        .createParserFactory(Map.of(JsonConfig.MAX_PARSING_LIMIT, Integer.MAX_VALUE));
  }
}
