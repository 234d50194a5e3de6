package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each relative link of the README, the changelog and the manual leads to a file and a heading. */
class LinksTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern CODE_SPAN = Pattern.compile("`[^`\n]*`");
  private static final Pattern RELATIVE_LINK = Pattern.compile("\\]\\((?![a-z]+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  @Test
  void eachLinkResolves() throws IOException {
    List<Path> pages = new ArrayList<>(DocsTest.pages());
    pages.add(ROOT.resolve("CHANGELOG.md"));
    List<String> broken = new ArrayList<>();

    for (Path page : pages) {
      brokenLinks(page).forEach(link -> broken.add(ROOT.relativize(page) + ": " + link));
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path directory) throws IOException {
    Scratch.write(directory, "b.md", "# SWAT's `--markers`\n# New\n# New\n```sh\n# Comment\n```\n");
    Path page =
        Scratch.write(
            directory,
            "a.md",
            """
            # Top
            [good](#top) [good](b.md#swats---markers) [good](b.md#new-1) `code[0](x)`
            [bad](c.md) [bad](#new) [bad](b.md#new-2) [`bad`](b.md#comment)
            """);

    assertThat(brokenLinks(page)).containsExactly("c.md", "#new", "b.md#new-2", "b.md#comment");
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    String prose = CODE_SPAN.matcher(withoutCodeBlocks(page)).replaceAll("");
    for (String link : firstGroups(RELATIVE_LINK, prose).toList()) {
      if (!resolves(link, page)) {
        broken.add(link);
      }
    }
    return broken;
  }

  private static boolean resolves(String link, Path page) throws IOException {
    String[] fileAndAnchor = link.split("#", 2);
    Path file = fileAndAnchor[0].isEmpty() ? page : page.resolveSibling(fileAndAnchor[0]);
    if (!Files.exists(file)) {
      return false;
    }
    return fileAndAnchor.length == 1 || anchors(file).contains(fileAndAnchor[1]);
  }

  /** As GitHub makes them: "SWAT's markers" is {@code swats-markers}, and a repeat gets -1. */
  private static Set<String> anchors(Path page) throws IOException {
    Set<String> anchors = new HashSet<>();
    for (String heading : firstGroups(HEADING, withoutCodeBlocks(page)).toList()) {
      String name =
          heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d _-]", "").replace(' ', '-');
      String anchor = name;
      for (int repeat = 1; anchors.contains(anchor); repeat++) {
        anchor = name + "-" + repeat;
      }
      anchors.add(anchor);
    }
    return anchors;
  }

  private static String withoutCodeBlocks(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static Stream<String> firstGroups(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
