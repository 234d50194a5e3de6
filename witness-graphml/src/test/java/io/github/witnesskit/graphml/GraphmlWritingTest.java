package io.github.witnesskit.graphml;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.github.javaparser.StaticJavaParser;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.io.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** What holds for any witness that is written. */
class GraphmlWritingTest {
  private final ArbitraryWitnesses arbitrary = new ArbitraryWitnesses(11);

  @ParameterizedTest
  @EnumSource(Language.class)
  void graphmlIsWrittenAgainAsItWasRead(Language language) throws IOException {
    for (int i = 0; i < 300; i++) {
      assertRoundTrip(arbitrary.next(language), new GraphmlFormat());
    }
  }

  @Test
  void anExactBranchSendsItsOtherWayToASink() throws IOException {
    Location at = Location.of("a.c", 5, 3).with(Context.NONE.startingAt("a.c", 6));
    Metadata metadata = arbitrary.next(Language.C).metadata();
    Witness witness =
        new Witness(
            metadata,
            List.of(
                new Waypoint.Branching(at, "true", Action.FOLLOW, 0), new Waypoint.Target(at, 0)));
    Location line = Location.wholeLine("a.c", 6);

    assertThat(
            read(witness.render(new GraphmlFormat()), new GraphmlFormat())
                .witness()
                .waypoints()
                .stream()
                .map(w -> w.at(w.location().inFile("a.c"))))
        .containsExactly(
            new Waypoint.Branching(line, "false", Action.AVOID, 0),
            new Waypoint.Branching(line, "true", Action.FOLLOW, 0),
            new Waypoint.Target(line, 0))
        .inOrder();
  }

  @Test
  void refusesWhatAnEdgeCannotSay() {
    Location at = Location.of("a.c", 5, 3).with(Context.NONE.startingAt("a.c", 5).calling("f"));
    Constraint one = new Constraint.Result(Value.of(1));
    Metadata metadata = arbitrary.next(Language.C).metadata();
    for (Waypoint waypoint :
        List.of(
            new Waypoint.Branching(at.with(at.context().sharingLine()), "true", Action.FOLLOW, 0),
            new Waypoint.Branching(at, "default", Action.FOLLOW, 0),
            new Waypoint.Branching(at, "true", Action.CYCLE, 0),
            new Waypoint.FunctionReturn(at, one, Action.AVOID, 0),
            new Waypoint.Assumption(at, new Constraint.Expression("x"), false, Action.FOLLOW, 0),
            new Waypoint.Target(at, 0))) {
      Witness witness = new Witness(metadata, List.of(waypoint, new Waypoint.Target(at, 0)));
      assertThat(
              assertThrows(
                  IllegalArgumentException.class, () -> witness.render(new GraphmlFormat())))
          .hasMessageThat()
          .contains("cannot express");
    }
  }

  @Test
  void theLongestValueIsReadBackAndALongerTextIsRefused() throws IOException {
    Witness longest = arbitrary.ofValues(List.of(Value.of("\0".repeat(Limits.VALUE_CHARS))));
    WitnessFormat format = new GraphmlFormat();
    String written = longest.render(format);
    assertThat(read(written, format).witness().waypoints()).hasSize(2);
    String longer = written.replace(".equals(", ".equals(" + "x".repeat(3 * Limits.VALUE_CHARS));
    assertThat(assertThrows(InputException.class, () -> read(longer, format)))
        .hasMessageThat()
        .containsMatch("witness:\\d+.*limit");
  }

  /** As wit4java does it: a plain word for the JDK's parse methods, or a literal for javac. */
  @Test
  void theJdksXmlParserReadsEachValueBack() throws Exception {
    List<Value> values = Stream.generate(arbitrary::javaValue).limit(3000).toList();
    byte[] xml = arbitrary.ofValues(values).render(new GraphmlFormat()).getBytes(UTF_8);
    NodeList data =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml))
            .getElementsByTagName("data");
    List<String> assumptions =
        IntStream.range(0, data.getLength())
            .mapToObj(i -> (Element) data.item(i))
            .filter(element -> element.getAttribute("key").equals("assumption"))
            .map(Element::getTextContent)
            .toList();

    assertThat(assumptions).hasSize(values.size());
    for (int i = 0; i < values.size(); i++) {
      assertWithMessage(assumptions.get(i))
          .that(readLikeWit4java(assumptions.get(i), values.get(i).type()))
          .isEqualTo(values.get(i));
    }
  }

  private static Value readLikeWit4java(String assumption, Value.Type type) {
    if (assumption.startsWith("\\result.equals(")) {
      String literal = assumption.substring("\\result.equals(".length(), assumption.length() - 2);
      assertThat(literal).doesNotContainMatch(";\"$|^\"(null|Double\\.NaN)\"$");
      return Value.of(StaticJavaParser.parseExpression(literal).asStringLiteralExpr().asString());
    }
    assertThat(assumption)
        .matches("\\\\result = (-?\\d+(\\.\\d+)?|true|false|null|NaN|-?Infinity);");
    String word = assumption.substring("\\result = ".length(), assumption.length() - 1);
    return switch (type) {
      case BOOLEAN -> Value.of(Boolean.parseBoolean(word));
      case FLOAT -> Value.of(Float.parseFloat(word));
      case DOUBLE -> Value.of(Double.parseDouble(word));
      case STRING -> Value.of(word.equals("null") ? null : word);
      default -> Value.ofBits(type, Long.parseLong(word));
    };
  }

  private static void assertRoundTrip(Witness witness, WitnessFormat format) throws IOException {
    String written = witness.render(format);
    Reading reading = read(written, format);
    assertWithMessage(written).that(reading.findings()).isEmpty();
    assertThat(reading.witness().waypoints()).hasSize(witness.waypoints().size());
    assertThat(reading.witness().render(format)).isEqualTo(written);
  }

  private static Reading read(String text, WitnessFormat format) throws InputException {
    return format.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "witness");
  }
}
