/* For a build with -DBACKFLOW_PAGES=OFF. */
#include "web/page_files.h"

const PageFile PAGE_FILES[] = {{0}};
const PageFile MANUAL_FILES[] = {{0}};
