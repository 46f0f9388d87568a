pragma solidity 0.8.30;

contract Clock {
    uint time;

    function set(uint value) external {
        time = value;
    }
}

contract Claimable {
    address holder;

    function claim(address who) external {
        holder = who;
    }
}

contract Timer {
    Clock clock = new Clock();

    function set(uint value) external {
        (bool ok,) = address(clock).delegatecall(abi.encodeWithSignature("set(uint256)", value)); //~ high
        require(ok);
    }
}

contract Till {
    address owner = msg.sender;
    Claimable code = new Claimable();

    function sweep() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(address(this).balance);
    }

    fallback() external {
        (bool ok,) = address(code).delegatecall(msg.data); //~ high
        require(ok);
    }
}

contract Aligned {
    uint time;
    Clock clock = new Clock();

    // The slot that is written holds the time in both contracts.
    fallback() external {
        (bool ok,) = address(clock).delegatecall(msg.data);
        require(ok);
    }
}

contract Plain {
    // An ordinary call writes the callee's storage.
    function set(Clock clock, uint value) external {
        clock.set(value);
    }
}
