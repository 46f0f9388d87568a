// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @title Harbour office
/// @notice Records who the harbour master is.
contract HarbourOffice {
    /// @notice The account that holds the office.
    address public master;

    /// @notice Gives the office to the deployer.
    constructor() {
        master = msg.sender;
    }

    /// @notice Hands the office over. Only the current holder may call it.
    /// @param next The incoming holder, which must not be the zero address.
    function handOver(address next) external {
        require(msg.sender == master);
        require(next != address(0));
        master = next;
    }
}
