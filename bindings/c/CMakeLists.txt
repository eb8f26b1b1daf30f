# The C interface is part of the installed library.
target_sources(oneof PRIVATE
  batches.cpp bundles.cpp groups.cpp handles.cpp joining.cpp keys.cpp letters.cpp messages.cpp options.cpp
  polls.cpp published.cpp signatures.cpp ssh.cpp status.cpp)
