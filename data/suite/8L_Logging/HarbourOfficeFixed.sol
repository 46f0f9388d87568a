// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @title Harbour office
/// @notice Records who the harbour master is.
contract HarbourOffice {
    /// @notice The account that holds the office.
    address public master;

    /// @notice Emitted whenever the office changes hands.
    /// @param previous The outgoing holder, or zero at deployment.
    /// @param next The incoming holder.
    event MasterChanged(address indexed previous, address indexed next);

    /// @notice Gives the office to the deployer.
    constructor() {
        master = msg.sender;
        emit MasterChanged(address(0), msg.sender);
    }

    /// @notice Hands the office over. Only the current holder may call it.
    /// @param next The incoming holder, which must not be the zero address.
    function handOver(address next) external {
        require(msg.sender == master, "Caller is not the harbour master");
        require(next != address(0), "Successor is the zero address");
        master = next;
        emit MasterChanged(msg.sender, next);
    }
}
