// The outgoing operator's hook can revert and so block every takeover; the fix catches its failure.
pragma solidity 0.8.39;

interface IOperator {
    function onRelieved(address successor) external;
}

contract RelayRota {
    address public operator;
    uint256 public fee = type(uint256).max;
    event NoticeFailed(address indexed operator);

    function undercut(uint256 offer) external {
        require(offer < fee, "not cheaper");
        address previous = operator;
        operator = msg.sender;
        fee = offer;
        _notify(previous);
    }

    function _notify(address previous) private {
        if (previous.code.length == 0) return;
        IOperator(previous).onRelieved(msg.sender); //-
        try IOperator(previous).onRelieved{gas: gasleft() / 2}(msg.sender) {} catch { //+
            emit NoticeFailed(previous); //+
        } //+
    }
}
