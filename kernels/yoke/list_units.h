// What host code needs to know to allocate the lists of <yoke/list.h>.
#ifndef YOKE_LIST_UNITS_H
#define YOKE_LIST_UNITS_H

enum { YOKE_LIST_DEPTH_UNIT = 16, YOKE_LIST_ITEM_UNIT = 32 };

#endif
