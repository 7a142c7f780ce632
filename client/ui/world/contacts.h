// Enemies who cannot be seen: where each was heard, or last seen.
#pragma once

#include "client/ui/ui.h"

// The server says only which marks there are, so their ages are kept here. Zeroed is empty.
typedef struct ContactAges {
    Contacts known;
    Micros since[MAX_CONTACTS];
} ContactAges;

void contacts_follow(ContactAges *ages, const Contacts *contacts, Micros now);
void draw_contacts(const Ui *ui);
