package io.github.witnesskit.formats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.javaparser.StaticJavaParser;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.graphml.GraphmlFormat;
import io.github.witnesskit.yaml.YamlFormat;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Parsers that are not ours find in a witness what we put there. */
class OtherParsersTest {
  private final ArbitraryWitnesses arbitrary = new ArbitraryWitnesses(11);

  @Test
  void snakeYamlReadsEachTextBack() {
    for (int i = 0; i < 200; i++) {
      List<Value> values = Stream.generate(arbitrary::javaValue).limit(10).toList();
      Witness witness = arbitrary.ofValues(values);
      String yaml = witness.render(new YamlFormat());
      Object entry = at(new Load(LoadSettings.builder().build()).loadFromString(yaml), 0);

      assertThat(US_ASCII.newEncoder().canEncode(yaml)).isTrue();
      assertThat(at(entry, "metadata", "producer", "name"))
          .isEqualTo(witness.metadata().producer().name());
      assertThat(at(entry, "metadata", "task", "input_files", 0))
          .isEqualTo(witness.metadata().files().get(0).name());
      for (int v = 0; v < values.size(); v++) {
        assertThat(at(entry, "content", v, "segment", 0, "waypoint", "constraint", "value"))
            .isEqualTo(new Constraint.Result(values.get(v)).text(Language.JAVA));
      }
    }
  }

  @Test
  void snakeYamlReadsEachTextOfAProofBack() {
    ArbitraryProofs proofs = new ArbitraryProofs(5);
    for (int i = 0; i < 400; i++) {
      Witness witness = proofs.next(i % 4 == 0 ? Language.JAVA : Language.C);
      String yaml = witness.render(new YamlFormat());
      assertThat(witness.render(new YamlFormat())).isEqualTo(yaml);

      List<?> entries = (List<?>) new Load(LoadSettings.builder().build()).loadFromString(yaml);
      assertThat(entries.stream().map(entry -> at(entry, "metadata", "uuid")))
          .containsNoDuplicates();
      Proof proof = witness.proof().orElseThrow();
      Object set = entries.get(proof.predicates().isEmpty() ? 0 : 1);
      for (int c = 0; c < proof.claims().size(); c++) {
        if (proof.claims().get(c) instanceof Claim.Invariant invariant) {
          assertThat(at(set, "content", c, "invariant", "value")).isEqualTo(invariant.expression());
        } else if (proof.claims().get(c) instanceof Claim.Contract contract) {
          assertThat(at(set, "content", c, "contract", "requires"))
              .isEqualTo(contract.requires().orElse(null));
        }
      }
      for (int g = 0; g < proof.ghosts().size(); g++) {
        Object last = entries.get(entries.size() - 1);
        assertThat(at(last, "content", "ghost_variables", g, "initial", "value"))
            .isEqualTo(proof.ghosts().get(g).initial());
      }
    }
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

  private static Object at(Object node, Object... path) {
    for (Object step : path) {
      node =
          step instanceof Integer index
              ? ((List<?>) node).get(index)
              : ((Map<?, ?>) node).get(step);
    }
    return node;
  }
}
