#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/internal/storage/replace-file.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <optional>

namespace DaliDynamics::Internal {
namespace {

namespace FileSystem = std::filesystem;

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
  // Not every file system has permissions.
  void TryToSetMode(mode_t mode) const { ::fchmod(mNumber, mode); }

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

// Also one that leads to no file yet.
FileSystem::path FollowLinks(FileSystem::path path) {
  constexpr int MOST_LINKS = 40;
  std::error_code ignored;
  for (int links = 0; links < MOST_LINKS && FileSystem::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / FileSystem::read_symlink(path, ignored);
  }
  return path;
}

}  // namespace

void ReplaceFile(const Call& call, const FileSystem::path& path, std::string_view bytes) {
  const auto refuse = [&](const std::string& why) { call.Refuse("\"" + path.string() + "\" was not written: " + why); };
  const FileSystem::path target = FollowLinks(path);
  struct stat old{};
  const bool exists = ::lstat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    refuse("it is no regular file");
  }
  // A rename would get round that.
  if (exists && ::access(target.c_str(), W_OK) != 0) {
    refuse(std::generic_category().message(errno));
  }
  const FileSystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const FileSystem::path draft = folder / (".stage-" + std::to_string(::getpid()) + "-" + std::to_string(NextSerial()));
  constexpr mode_t PERMISSIONS = 0777;
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL, exists ? old.st_mode & PERMISSIONS : 0666);
  if (!file.IsOpen()) {
    refuse(std::generic_category().message(errno));
  }
  if (exists) {
    file.TryToSetMode(old.st_mode & PERMISSIONS);
  }
  if (!file.Write(bytes) || !file.Sync() || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    ::unlink(draft.c_str());
    refuse(std::generic_category().message(error));
  }
  if (const Descriptor listing(folder, O_RDONLY | O_DIRECTORY); listing.IsOpen()) {
    listing.Sync();
  }
}

}  // namespace DaliDynamics::Internal
