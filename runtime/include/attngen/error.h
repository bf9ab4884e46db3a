// The exceptions that attngen throws. The library never ends the process.
#pragma once

#include <stdexcept>

#define ATTNGEN_API __attribute__((visibility("default")))

namespace attngen {

/// The base of every error, and itself a failure that is not the caller's fault.
class ATTNGEN_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bad input. The message names the field, its value and what is allowed.
class ATTNGEN_API InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// The driver is missing, has no usable device, or refused a call.
class ATTNGEN_API DriverError : public Error {
 public:
  using Error::Error;
};

/// Strict mode forbade a compile.
class ATTNGEN_API CacheMiss : public Error {
 public:
  using Error::Error;
};

}  // namespace attngen
