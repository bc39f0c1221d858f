#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/public-api/replace-file.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <tuple>

namespace DaliDynamics {
namespace {

namespace FileSystem = std::filesystem;

constexpr mode_t PERMISSIONS = 0777;

class Descriptor {
 public:
  Descriptor(const FileSystem::path& path, int flags, mode_t mode = 0)
      : mNumber(::open(path.c_str(), flags | O_CLOEXEC, mode)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (IsOpen()) {
      ::close(mNumber);
    }
  }

  bool IsOpen() const { return mNumber >= 0; }
  bool Sync() const { return ::fsync(mNumber) == 0; }
  // Copies the old file's owner and permissions where possible. Only root may change a file's owner, and not every file
  // system has permissions.
  void TryToTakeAfter(const struct stat& old) const {
    if (::fchown(mNumber, old.st_uid, old.st_gid) != 0) {
      std::ignore = ::fchown(mNumber, static_cast<uid_t>(-1), old.st_gid);
    }
    ::fchmod(mNumber, old.st_mode & PERMISSIONS);
  }
  bool IsFileOf(const struct stat& listed) const {
    struct stat own{};
    return ::fstat(mNumber, &own) == 0 && own.st_dev == listed.st_dev && own.st_ino == listed.st_ino;
  }

  bool Write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(mNumber, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) {
        return false;
      }
      bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
  }

 private:
  int mNumber;
};

}  // namespace

// Writes a temporary file beside the old one, and renames it over the old one once it is on the disk.
void ReplaceFile(const FileSystem::path& path, std::string_view bytes, const char* caller) {
  const auto refuse = [&](const std::string& why) {
    Internal::Call(caller).Refuse("\"" + path.string() + "\" was not written: " + why);
  };
  std::error_code error;
  const FileSystem::file_status status = FileSystem::status(path, error);
  if (FileSystem::exists(status) && !FileSystem::is_regular_file(status)) {
    refuse("it is no regular file");
  }

  // Opening the path makes the system apply its rules for following symbolic links and for write permission. A rename
  // alone would bypass both.
  const bool dangles = !FileSystem::exists(status) && FileSystem::is_symlink(path, error);
  const Descriptor present(path, O_WRONLY | O_NONBLOCK | (dangles ? O_CREAT : 0), 0666);
  if (!present.IsOpen() && (errno != ENOENT || dangles)) {
    refuse(std::generic_category().message(errno));
  }
  const FileSystem::path target = present.IsOpen() ? FileSystem::canonical(path, error) : path;
  struct stat old{};
  if (present.IsOpen() && (::lstat(target.c_str(), &old) != 0 || !present.IsFileOf(old))) {
    refuse("it was moved meanwhile");
  }

  const FileSystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const FileSystem::path draft =
      folder / (".draft-" + std::to_string(::getpid()) + "-" + std::to_string(Internal::NextSerial()));
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL, present.IsOpen() ? 0600 : 0666);
  if (file.IsOpen() && present.IsOpen()) {
    file.TryToTakeAfter(old);
  }
  if (!file.IsOpen() || !file.Write(bytes) || !file.Sync() || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    if (file.IsOpen()) {
      ::unlink(draft.c_str());
    }
    if (dangles) {
      ::unlink(target.c_str());
    }
    refuse(std::generic_category().message(cause));
  }
  if (const Descriptor listing(folder, O_RDONLY | O_DIRECTORY); listing.IsOpen()) {
    listing.Sync();
  }
}

}  // namespace DaliDynamics
