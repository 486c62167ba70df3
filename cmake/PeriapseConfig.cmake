# The libraries are shared and their headers name no other package, so there is nothing else to find.
# Found through a link, as /lib is to /usr/lib, the headers would be sought beside the link.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/PeriapseTargets.cmake Periapse_TARGETS_FILE)
include(${Periapse_TARGETS_FILE})

foreach(component IN LISTS Periapse_FIND_COMPONENTS)
  if(TARGET Periapse::${component})
    set(Periapse_${component}_FOUND TRUE)
  elseif(Periapse_FIND_REQUIRED_${component})
    set(Periapse_FOUND FALSE)
    set(Periapse_NOT_FOUND_MESSAGE "This installation has no Periapse::${component}.")
  endif()
endforeach()
