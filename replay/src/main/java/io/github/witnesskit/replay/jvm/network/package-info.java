/** Keeps a Java program from the network. Read {@link OfflineJdk} first. */
package io.github.witnesskit.replay.jvm.network;
