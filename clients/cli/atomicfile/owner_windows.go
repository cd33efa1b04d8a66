package atomicfile

import "os"

// keepOwner does nothing on Windows, where a new file inherits its folder's access list.
func keepOwner(*os.File, string) {}
